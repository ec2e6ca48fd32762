package machines

// Amazonec2Credential is an AWS access key, for EC2 and EKS.
type Amazonec2Credential struct {
	AccessKey     string `pulumi:"accessKey" provider:"secret"`                      // The access key ID.
	SecretKey     string `pulumi:"secretKey" provider:"secret" wire:",writeonly"`    // The secret access key.
	SessionToken  string `pulumi:"sessionToken,optional" provider:"secret" wire:"-"` // The session token of temporary keys, for EC2 machines. It can rotate without replacing them.
	DefaultRegion string `pulumi:"defaultRegion,optional"`                           // The region that Rancher's UI offers first.
}

// AzureCredential is an Azure service principal, for virtual machines and AKS.
type AzureCredential struct {
	SubscriptionID string `pulumi:"subscriptionId" provider:"secret"`                 // The subscription.
	TenantID       string `pulumi:"tenantId,optional"`                                // The tenant. Rancher finds it from the subscription when unset.
	ClientID       string `pulumi:"clientId" provider:"secret"`                       // The application ID.
	ClientSecret   string `pulumi:"clientSecret" provider:"secret" wire:",writeonly"` // The application's secret.
	Environment    string `pulumi:"environment,optional" default:"AzurePublicCloud"`  // The Azure cloud, such as `AzureChinaCloud`.
}

// DigitaloceanCredential is a DigitalOcean login.
type DigitaloceanCredential struct {
	AccessToken string `pulumi:"accessToken" provider:"secret" wire:",writeonly"` // An API token that may write.
}

// GoogleCredential is a Google Cloud service account, for Compute Engine and GKE.
type GoogleCredential struct {
	AuthEncodedJSON string `pulumi:"authEncodedJson" provider:"secret" wire:",writeonly"` // The text of the account's JSON key file.
}

// HarvesterCredential gives access to a Harvester cluster.
type HarvesterCredential struct {
	ClusterType       string `pulumi:"clusterType" enum:"imported,external"`                  // Whether this Rancher manages the cluster.
	ClusterID         string `pulumi:"clusterId,optional"`                                    // Rancher's ID of an imported cluster, such as `c-m-abcd1234`.
	KubeconfigContent string `pulumi:"kubeconfigContent" provider:"secret" wire:",writeonly"` // A kubeconfig for the cluster. No two credentials may share its token.
}

// LinodeCredential is a Linode login.
type LinodeCredential struct {
	Token string `pulumi:"token" provider:"secret" wire:",writeonly"` // An API token.
}

// NutanixCredential is a login to Nutanix Prism Central.
type NutanixCredential struct {
	Endpoint string `pulumi:"endpoint"`                                     // The host of Prism Central.
	Port     string `pulumi:"port,optional" default:"9440"`                 // The server's port.
	Username string `pulumi:"username"`                                     // The user.
	Password string `pulumi:"password" provider:"secret" wire:",writeonly"` // The password or API key of `username`.
}

// OpenstackCredential is the secret half of an OpenStack login. The machine config names the user.
type OpenstackCredential struct {
	Password string `pulumi:"password" provider:"secret" wire:",writeonly"` // The user's password.
}

// S3Credential gives access to an S3 store for etcd snapshots. A cluster may override its defaults.
type S3Credential struct {
	AccessKey            string `pulumi:"accessKey" provider:"secret"`                                                      // The access key ID.
	SecretKey            string `pulumi:"secretKey" provider:"secret" wire:",writeonly"`                                    // The secret access key.
	DefaultBucket        string `pulumi:"defaultBucket,optional"`                                                           // The bucket.
	DefaultFolder        string `pulumi:"defaultFolder,optional"`                                                           // The folder in `defaultBucket`.
	DefaultRegion        string `pulumi:"defaultRegion,optional"`                                                           // The bucket's region.
	DefaultEndpoint      string `pulumi:"defaultEndpoint,optional"`                                                         // The host of the store, if it is not AWS.
	DefaultEndpointCA    string `pulumi:"defaultEndpointCa,optional" provider:"secret" wire:"defaultEndpointCA,pem"`        // The certificate authority of `defaultEndpoint`, as PEM or as PEM in base64.
	DefaultSkipSSLVerify bool   `pulumi:"defaultSkipSslVerify,optional" wire:"defaultSkipSSLVerify,string" default:"false"` // Whether to accept any certificate from `defaultEndpoint`.
}

// VsphereCredential is a login to VMware vCenter.
type VsphereCredential struct {
	Vcenter     string `pulumi:"vcenter"`                                      // The host of vCenter.
	VcenterPort string `pulumi:"vcenterPort,optional" default:"443"`           // The server's port.
	Username    string `pulumi:"username"`                                     // The user.
	Password    string `pulumi:"password" provider:"secret" wire:",writeonly"` // The user's password.
}
