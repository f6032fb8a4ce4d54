# On Linux: `make c`, or `make kotlin` with kotlinc and a JDK. LITERT is the folder that holds libLiteRt.so.
LITERT ?= $(shell python3 -c "import ai_edge_litert; print(ai_edge_litert.__path__[0])")
JAVA_HOME ?= $(shell dirname "$$(dirname "$$(readlink -f "$$(command -v javac)")")")
BUILD ?= build
CFLAGS ?= -std=c11 -O2 -Wall
HOST = c/reader.c c/reader.h c/litert.h
LIBRARIES = -L"$(LITERT)" -Wl,-rpath,"$(LITERT)" -lLiteRt -lm

.PHONY: c kotlin
c: $(BUILD)/read_photo
kotlin: $(BUILD)/libbgvision.so $(BUILD)/read_photo.jar

$(BUILD)/read_photo: c/read_photo.c $(HOST) | $(BUILD)
	$(CC) $(CFLAGS) -o $@ $< c/reader.c $(LIBRARIES)

$(BUILD)/libbgvision.so: kotlin/reader_jni.c $(HOST) | $(BUILD)
	$(CC) $(CFLAGS) -shared -fPIC -I"$(JAVA_HOME)/include" -I"$(JAVA_HOME)/include/linux" -o $@ $< c/reader.c $(LIBRARIES)

$(BUILD)/read_photo.jar: kotlin/Reader.kt kotlin/ReadPhoto.kt | $(BUILD)
	kotlinc -include-runtime -d $@ $^

$(BUILD):
	mkdir -p $@
