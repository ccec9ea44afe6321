"""The English of goals: what each clause asks for, and in what words people ask."""
