# make -C tests/cpp: builds the core with clang, libc++, sanitizers and Eigen's assertions, and tests it.
CXX = clang++
EIGEN := $(shell R_LIBS=../../.rlib Rscript -e 'cat(system.file("include", package = "RcppEigen"))')
CXXFLAGS = -std=c++17 -stdlib=libc++ -O0 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all \
  -Wall -Wextra -Werror -I../../src/core -isystem $(EIGEN)

vpath %.cpp $(wildcard ../../src/core/*/)
OBJECTS = $(patsubst %.cpp,build/%.o,$(notdir $(wildcard *.cpp ../../src/core/*/*.cpp)))

test: build/tests
	build/tests

build/tests: $(OBJECTS)
	$(CXX) $(CXXFLAGS) $^ -o $@

build/%.o: %.cpp $(wildcard *.h ../../src/core/*.h ../../src/core/*/*.h)
	@mkdir -p build
	$(CXX) $(CXXFLAGS) -c $< -o $@

.PHONY: test
