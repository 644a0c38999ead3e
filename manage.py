#!/usr/bin/env python
from plano.cli import main

if __name__ == "__main__":
    main()
