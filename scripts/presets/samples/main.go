package main

import (
	"fmt"
	"os"
	"os/exec"
)

func main() {
	var name string
	fmt.Scan(&name)
	saved := make(chan error)
	go func() { saved <- os.WriteFile("note.txt", []byte("hello "+name), 0o644) }()
	if err := <-saved; err != nil {
		panic(err)
	}
	text, err := exec.Command("cat", "note.txt").Output()
	if err != nil {
		panic(err)
	}
	fmt.Println(string(text))
}
