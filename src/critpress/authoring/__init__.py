"""Starting a project, and previewing it while it is edited."""
