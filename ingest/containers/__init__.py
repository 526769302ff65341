"""Files that hold other files: ZIP archives, emails and Outlook messages."""
