"""What every layer needs: errors, progress and atomic writes."""
