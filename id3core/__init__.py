"""Learn and teach ID3."""
