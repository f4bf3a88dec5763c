"""The numbers behind Inside and the Playground."""
