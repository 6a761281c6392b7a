"""The ChatBio window."""
