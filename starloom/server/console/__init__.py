"""The pages for people. Each module has the routes of one part, and its templates are in outputs/pages/console."""
