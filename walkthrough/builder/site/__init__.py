"""The walkthrough as a static site, with a notebook for each chapter."""
