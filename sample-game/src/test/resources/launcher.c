/* Calls a game's main method and ends the process without shutting the JVM down, as construo's
   launcher does. Arguments: the main class, then the JVM's options. */
#include <jni.h>
#include <unistd.h>

int main(int argc, char **argv) {
  JavaVMOption options[8];
  for (int i = 2; i < argc; i++) {
    options[i - 2].optionString = argv[i];
  }
  JavaVMInitArgs arguments = {JNI_VERSION_10, argc - 2, options, JNI_FALSE};
  JavaVM *vm;
  JNIEnv *env;
  if (JNI_CreateJavaVM(&vm, (void **)&env, &arguments) != JNI_OK) {
    return 1;
  }
  jclass game = (*env)->FindClass(env, argv[1]);
  jmethodID method = (*env)->GetStaticMethodID(env, game, "main", "([Ljava/lang/String;)V");
  jclass string = (*env)->FindClass(env, "java/lang/String");
  (*env)->CallStaticVoidMethod(env, game, method, (*env)->NewObjectArray(env, 0, string, NULL));
  _exit((*env)->ExceptionCheck(env));
}
