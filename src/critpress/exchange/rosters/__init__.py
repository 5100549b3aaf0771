"""Party members, foes and weapons, from spreadsheets and stat blocks."""
