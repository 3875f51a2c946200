"""Rock-paper-scissors learners and bots (Brockbank and Vul 2024)."""
