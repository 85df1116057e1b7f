"""The methods of Müller and Hein for separating residents, compared with each other and ours."""
