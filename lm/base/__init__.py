"""What every room uses: arrays, errors and files."""
