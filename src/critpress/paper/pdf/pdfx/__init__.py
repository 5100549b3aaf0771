"""PDF/X-1a for print shops: inks in place of screen colours, and nothing see-through."""
