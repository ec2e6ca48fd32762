package cases

var access = []Case{}
