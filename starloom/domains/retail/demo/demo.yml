position: 30
retailers: [Corner Hardware, Harbour Homeware, Market Hall Kitchens, Old Town Cookshop]
