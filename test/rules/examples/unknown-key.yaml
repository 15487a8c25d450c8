entry: wren-fp4-mi355x-sglnag
