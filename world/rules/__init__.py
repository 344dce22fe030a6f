"""Pure rules: state and dice in, a result or a refusal out."""
