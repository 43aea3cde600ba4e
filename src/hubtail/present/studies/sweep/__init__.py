"""The words and figures of sweeps over thresholds and over powers."""
