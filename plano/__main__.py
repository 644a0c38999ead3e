from plano.cli import main

main()
