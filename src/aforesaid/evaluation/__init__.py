"""Running a resolver on annotated corpora."""
