"""Training: labels, augmentation and the Trainer."""
