#include <future>
#include <iostream>
#include <string>

int main() {
  std::string name;
  std::cin >> name;
  std::cout << std::async(std::launch::async, [&] { return "hello " + name; }).get() << '\n';
}
