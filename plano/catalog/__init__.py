"""A firm's prices: items, unit prices, versioned extras, ajuste rules and tax rules."""
