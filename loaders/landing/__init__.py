"""The landing step, which every reader feeds: it types rows, finds what changed, and writes raw. Start at sync.py."""
