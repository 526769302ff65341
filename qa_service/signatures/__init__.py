"""Checks the signatures in any PDF, and keeps the installation's seal."""

import warnings

warnings.filterwarnings("ignore", "DSA is deprecated")  # pyHanko's own import would write this into the log
