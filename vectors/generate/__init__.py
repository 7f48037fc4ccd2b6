"""The cases, written as scripts that run against vectors.protocol while they are recorded."""
