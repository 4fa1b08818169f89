invalid_project_yaml:
  text: "{name} is not valid YAML: {answer}."
  private: [answer]
yaml_without_keys:
  text: it has no keys
no_profile:
  text: profiles.yml lacks the profile that dbt_project.yml names.
package_without_key:
  text: "{file}: each package needs a key, as in `- package: NAME` or `- local: FOLDER`."
