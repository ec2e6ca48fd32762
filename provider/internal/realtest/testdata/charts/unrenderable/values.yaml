mended: false
