position: 40
# One name comes in two spellings.
sweets: [chocolate, chocolate, Chocolate, toffee, fudge, marzipan, liquorice]
amounts: ["25", "50", "62.5", "100"]
