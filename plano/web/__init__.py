"""What every page shares: forms and their fields, paging, links and refusals."""
