"""The browser app. The server draws each page, and short scripts put it in place."""
