// Classes, templates and exceptions, without headers of the C++ library.
extern "C" int printf(const char *, ...);

namespace shapes {
struct Shape {
  static inline int alive = 0;
  Shape() { ++alive; }
  virtual ~Shape() { --alive; }
  virtual double area() const = 0;
};

struct Named {
  const char *name = "named";
  virtual const char *label() const { return name; }
};

class Square : public Shape, public Named {
  double side;

 public:
  explicit Square(double side) : side(side) {}
  double area() const override { return side * side; }
  const char *label() const override { return "square"; }
};
}  // namespace shapes
using namespace shapes;

template <class T, int N>
struct Stack {
  T items[N];
  int size = 0;
  struct Full { int limit; };
  void push(const T &item) {
    if (size == N) throw Full{N};
    items[size++] = item;
  }
};

struct Tree {
  Tree *left = nullptr, *right = nullptr;
  ~Tree() { delete left, delete right; }
  int count() const { return 1 + (left ? left->count() : 0) + (right ? right->count() : 0); }
};

struct Announcer {
  const char *text;
  Announcer(const char *text) : text(text) { printf("enter %s\n", text); }
  ~Announcer() { printf("leave %s\n", text); }
} outermost("program");

enum class Mode : char { quiet, loud };

__attribute__((noinline)) int checked(int n) {
  if (n > 2) throw n;
  return n + 10;
}

int &calls() {
  static int count = checked(0);
  return ++count;
}

int main(int argc, char **) {
  Shape *shape = new Square(argc + 2);
  double (Shape::*measure)() const = &Shape::area;
  printf("%g %s %d\n", (shape->*measure)(), dynamic_cast<Named *>(shape)->label(), Shape::alive);
  delete shape;

  Stack<long, 3> stack;
  try {
    Announcer inner("loop");
    for (int i = 0;; i++) stack.push(i * argc);
  } catch (const Stack<long, 3>::Full &full) {
    printf("full at %d\n", full.limit);
  }

  int sum = 0;
  auto add = [&sum, argc](int n) { sum += n * argc; };
  for (int i = 0; i < 5; i++) {
    int n;
    try { n = checked(i); } catch (int thrown) { n = -thrown; } catch (...) { throw; }
    add(n);
  }
  Tree tree{new Tree{new Tree}, new Tree};
  calls();
  printf("%d %d %d %d\n", sum, tree.count(), calls(), int(Mode::loud));
}
