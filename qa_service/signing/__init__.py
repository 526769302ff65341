"""Requests for signatures, the typed consent that each signature needs, and the signed version that they end in."""

import warnings

warnings.filterwarnings("ignore", "DSA is deprecated")  # pyHanko's own import would write this into the log
