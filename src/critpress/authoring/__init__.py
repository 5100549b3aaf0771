"""Starting, upgrading and editing a project, and previewing it while it is edited."""
