"""Starting Qt, and what each operating system needs. Importing this package loads no Qt."""
