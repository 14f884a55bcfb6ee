"""The command line, the screens, the notebook magic and the reports. They hold no policy."""
