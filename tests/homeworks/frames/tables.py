def tidy(frame):
    return frame.rename(columns=str.lower)
