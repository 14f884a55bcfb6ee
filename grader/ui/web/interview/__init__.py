"""Mock interviews: `lobby` starts and ends one, and `questions` is the interview itself."""
