"""The debrief in words and pictures. All of it but the survey's wording gives the secret away."""
