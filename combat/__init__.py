"""What happens: actions, the roster and the questions that real dice answer."""
