/* The native methods of bgvision.Reader. */
#include <jni.h>

#include "../c/reader.h"

#define METHOD(type, name) JNIEXPORT type JNICALL Java_bgvision_Reader_##name
#define READER(handle) ((BgReader *)(intptr_t)(handle))

METHOD(jlong, nativeOpen)(JNIEnv *env, jobject self, jstring path) {
  const char *text = (*env)->GetStringUTFChars(env, path, NULL);
  if (!text) return 0;
  BgReader *reader = bg_open(text);
  (*env)->ReleaseStringUTFChars(env, path, text);
  return (intptr_t)reader;
}

METHOD(jint, nativeRead)(JNIEnv *env, jobject self, jlong handle, jobject rgba, jint width, jint height) {
  return bg_read(READER(handle), (*env)->GetDirectBufferAddress(env, rgba), width, height);
}

METHOD(jfloatArray, nativeOutput)(JNIEnv *env, jobject self, jlong handle, jstring name) {
  const char *text = (*env)->GetStringUTFChars(env, name, NULL);
  if (!text) return NULL;
  size_t count = bg_output(READER(handle), text, NULL, 0);
  jfloatArray array = (*env)->NewFloatArray(env, (jsize)count);
  jfloat *values = array ? (*env)->GetFloatArrayElements(env, array, NULL) : NULL;
  if (values) {
    bg_output(READER(handle), text, values, count);
    (*env)->ReleaseFloatArrayElements(env, array, values, 0);
  }
  (*env)->ReleaseStringUTFChars(env, name, text);
  return array;
}

METHOD(void, nativeClose)(JNIEnv *env, jobject self, jlong handle) { bg_close(READER(handle)); }
