"""The published methods. ``registry`` lists them, and ``method`` says what each provides."""
