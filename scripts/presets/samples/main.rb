name = $stdin.gets
Thread.new { File.write('note.txt', "hello #{name}") }.join
Process.wait(fork { print `cat note.txt` })
