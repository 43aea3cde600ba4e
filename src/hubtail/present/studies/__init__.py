"""The words and figures of each study, and the frame that they share."""
