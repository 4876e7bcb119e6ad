"""A filing, from its file to its sentences with their pages, its issuer and its glossary."""
