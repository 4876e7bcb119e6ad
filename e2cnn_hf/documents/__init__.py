"""From a file to a `Document`: one reader a format, and page layout. It knows nothing of finance."""
