"""Conversations as people export them: subtitles, speech recognisers' output, logs and chat messages."""
