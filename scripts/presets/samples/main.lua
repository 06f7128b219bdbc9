local file = assert(io.open("note.txt", "w"))
file:write("hello " .. io.read())
file:close()
print(io.popen("cat note.txt"):read("a"))
