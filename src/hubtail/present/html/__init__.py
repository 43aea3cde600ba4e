"""Results as reports and notebook views."""
