import java.net.*;
import java.nio.file.*;
import java.util.Scanner;

public class Main {
  public static void main(String[] args) throws Exception {
    Files.writeString(Path.of("note.txt"), "hello " + new Scanner(System.in).next());
    byte[] text = new ProcessBuilder("cat", "note.txt").start().getInputStream().readAllBytes();
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (var server = new ServerSocket(0, 1, loopback); var client = new Socket(loopback, server.getLocalPort())) {
      client.getOutputStream().write(text);
      System.out.println(new String(server.accept().getInputStream().readNBytes(text.length)));
    }
  }
}
