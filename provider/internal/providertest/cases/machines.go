package cases

var machines = []Case{}
