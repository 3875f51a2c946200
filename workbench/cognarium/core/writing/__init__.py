"""What is made from a lesson's steps: its text, a draft to edit, and sheets to print."""
