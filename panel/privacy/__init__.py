"""Personal data: finding a person, handing over what is held on them, and erasing it."""
