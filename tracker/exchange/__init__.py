"""What comes from other programs, or goes to them: spreadsheets and exports."""
